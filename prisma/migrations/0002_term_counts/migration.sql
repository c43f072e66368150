-- CreateTable
CREATE TABLE "TermCount" (
    "field" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "collectionId" TEXT NOT NULL,
    "published" BOOLEAN NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "TermCount_pkey" PRIMARY KEY ("field","key","text","collectionId","published")
);

INSERT INTO "Term" ("recordId", "field", "key", "text", "collectionId", "published")
SELECT "id", 'class', coalesce("classId", ''), '', "collectionId", "state" <> 'NEEDS_REVIEW'
FROM "Record" WHERE "state" <> 'WITHDRAWN' AND "mergedIntoId" IS NULL;

INSERT INTO "TermCount" ("field", "key", "text", "collectionId", "published", "count")
SELECT "field", "key", left("text", 300), "collectionId", "published", count(*)
FROM "Term" WHERE "field" NOT IN ('title', 'identifier') GROUP BY 1, 2, 3, 4, 5;
