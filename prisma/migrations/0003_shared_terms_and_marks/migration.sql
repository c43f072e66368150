-- AlterTable
ALTER TABLE "Invitation" ADD COLUMN     "issuerId" TEXT;

-- CreateTable
CREATE TABLE "StorageMark" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "mark" TEXT NOT NULL,

    CONSTRAINT "StorageMark_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "TermCount_field_count_idx" ON "TermCount"("field", "count");
INSERT INTO "TermCount" ("field", "key", "text", "collectionId", "published", "count")
SELECT "field", "key", '', '', false, count(*) FROM "Term" WHERE "field" IN ('title', 'identifier') GROUP BY 1, 2;
