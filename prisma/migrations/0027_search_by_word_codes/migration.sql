-- CreateTable
CREATE TABLE "WordPairs" (
    "recordId" TEXT NOT NULL,
    "code" BIGINT NOT NULL,
    "open" BYTEA NOT NULL,
    "closed" BYTEA NOT NULL,

    CONSTRAINT "WordPairs_pkey" PRIMARY KEY ("recordId")
);

-- CreateTable
CREATE TABLE "StaleWords" (
    "recordId" TEXT NOT NULL,

    CONSTRAINT "StaleWords_pkey" PRIMARY KEY ("recordId")
);

-- CreateIndex
CREATE INDEX "WordPairs_code_idx" ON "WordPairs"("code");

-- Words are now folded into Latin letters.
INSERT INTO "StaleWords" SELECT id FROM "Record";
