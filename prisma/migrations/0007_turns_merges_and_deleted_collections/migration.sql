-- AlterEnum
-- This migration adds more than one value to an enum.
-- With PostgreSQL versions 11 and earlier, this is not possible
-- in a single migration. This can be worked around by creating
-- multiple migrations, each migration adding only one value to
-- the enum.


ALTER TYPE "ChangeKind" ADD VALUE 'SETTINGS';
ALTER TYPE "ChangeKind" ADD VALUE 'DELETION';

-- AlterTable
ALTER TABLE "ImportItem" ADD COLUMN     "sourceId" TEXT;

-- AlterTable
ALTER TABLE "Identity" ADD COLUMN     "lastTurn" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Collection" ADD COLUMN     "keptUntil" TIMESTAMPTZ(3),
ADD COLUMN     "turns" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Record" ADD COLUMN     "closedSources" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "turns" JSONB NOT NULL DEFAULT '{}';

-- AlterTable
ALTER TABLE "ChangeSet" ADD COLUMN     "collectionId" TEXT,
ADD COLUMN     "details" JSONB,
ADD COLUMN     "turn" INTEGER;

-- AlterTable
ALTER TABLE "StaleText" ADD COLUMN     "parted" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "DiscardedOriginal" (
    "sha256" TEXT NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "DiscardedOriginal_pkey" PRIMARY KEY ("sha256")
);

-- CreateTable
CREATE TABLE "Redirect" (
    "id" TEXT NOT NULL,
    "mergedIntoId" TEXT NOT NULL,

    CONSTRAINT "Redirect_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Record_closedSources_idx" ON "Record"("id") WHERE (cardinality("closedSources") > 0);

-- CreateIndex
CREATE INDEX "ChangeSet_pending_idx" ON "ChangeSet"("turn") WHERE (cardinality("pendingBatches") > 0);

-- CreateIndex
CREATE INDEX "ChangeSet_collectionId_id_idx" ON "ChangeSet"("collectionId", "id");

-- CreateIndex
CREATE INDEX "StaleText_parted_idx" ON "StaleText"("documentId") WHERE (parted);

-- Bulk changes that are still being applied take the first turns. A re-reading is no decision, and takes none.
UPDATE "ChangeSet" SET turn = pending.turn FROM (
  SELECT id, row_number() OVER (ORDER BY id) AS turn FROM "ChangeSet"
  WHERE cardinality("pendingBatches") > 0 AND id NOT IN (SELECT id FROM "Rereading")
) pending WHERE "ChangeSet".id = pending.id;
UPDATE "Identity" SET "lastTurn" = (SELECT coalesce(max(turn), 0) FROM "ChangeSet");

-- A collection that was being deleted for good has lost part of its records already, and goes on to its end.
UPDATE "Collection" SET "keptUntil" = 'epoch' WHERE deleted;

-- A document had one source. It stands for its files in the collection that it was first sent to, or is in now.
UPDATE "ImportItem" item SET "sourceId" = "Source".id
FROM "Import", "Source" JOIN "Record" ON "Record".id = "Source"."recordId"
WHERE "Import".id = item."importId" AND "Source".kind = 'FILE' AND "Source"."documentId" = item."documentId"
  AND item.outcome IN ('CATALOGUED', 'NEEDS_REVIEW', 'DUPLICATE')
  AND ("Record"."collectionId" = "Import"."collectionId" OR EXISTS (
    SELECT FROM "ImportItem" first JOIN "Import" own ON own.id = first."importId"
    WHERE first."documentId" = item."documentId" AND first.outcome IN ('CATALOGUED', 'NEEDS_REVIEW')
      AND own."collectionId" = "Import"."collectionId"
  ));

-- The names of closed files are among the words of weight D. Until such a record is next written,
-- all of those words get the weight that visitors do not search.
UPDATE "Record" SET words = ts_filter(words, '{a,b}') || setweight(ts_filter(words, '{d}'), 'C')
WHERE NOT "filesPublic";
