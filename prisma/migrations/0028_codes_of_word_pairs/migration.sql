-- They are written again with the index.
DELETE FROM "WordPairs";

-- AlterTable
ALTER TABLE "WordPairs" ADD COLUMN     "code" BIGINT NOT NULL;

-- CreateIndex
CREATE INDEX "WordPairs_code_idx" ON "WordPairs"("code");
