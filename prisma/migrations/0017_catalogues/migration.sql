-- CreateEnum
CREATE TYPE "PackageStage" AS ENUM ('IDLE', 'GATHERING', 'PREVIEW', 'WRITING', 'RELEASING', 'DONE', 'UNDONE');

-- AlterEnum
ALTER TYPE "Outcome" ADD VALUE 'HELD';

-- AlterEnum

ALTER TYPE "ItemKind" ADD VALUE 'CATALOGUE';
ALTER TYPE "ItemKind" ADD VALUE 'ENTRY';

-- AlterTable
ALTER TABLE "ImportItem" ADD COLUMN     "details" JSONB,
ADD COLUMN     "entryId" TEXT;

-- CreateTable
CREATE TABLE "Package" (
    "importId" TEXT NOT NULL,
    "stage" "PackageStage" NOT NULL DEFAULT 'IDLE',
    "asks" BOOLEAN NOT NULL DEFAULT false,
    "closed" BOOLEAN NOT NULL DEFAULT false,
    "arrivedAt" TIMESTAMPTZ(3),
    "encoding" TEXT,
    "mapping" JSONB NOT NULL DEFAULT '{}',
    "preview" JSONB,
    "written" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "Package_pkey" PRIMARY KEY ("importId")
);

-- CreateTable
CREATE TABLE "EntryKey" (
    "collectionId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,

    CONSTRAINT "EntryKey_pkey" PRIMARY KEY ("collectionId","key","sourceId")
);

-- CreateIndex
CREATE INDEX "EntryKey_sourceId_idx" ON "EntryKey"("sourceId");

-- CreateIndex
CREATE INDEX "ImportItem_entryId_idx" ON "ImportItem"("entryId");

-- AddForeignKey
ALTER TABLE "Package" ADD CONSTRAINT "Package_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EntryKey" ADD CONSTRAINT "EntryKey_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ImportItem" ADD CONSTRAINT "ImportItem_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Source"("id") ON DELETE SET NULL ON UPDATE CASCADE;
