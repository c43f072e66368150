-- AlterEnum
ALTER TYPE "ItemKind" ADD VALUE 'DRIVE';

-- AlterTable
ALTER TABLE "Import" ADD COLUMN     "drive" JSONB,
ADD COLUMN     "sent" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "watchId" TEXT;

-- AlterTable
ALTER TABLE "ImportItem" ADD COLUMN     "folder" TEXT;

-- AlterTable
ALTER TABLE "Collection" ADD COLUMN     "folder" TEXT;

-- CreateTable
CREATE TABLE "WatchedFolder" (
    "id" TEXT NOT NULL,
    "place" TEXT NOT NULL,
    "collection" TEXT NOT NULL,
    "attachments" BOOLEAN NOT NULL DEFAULT false,
    "files" INTEGER NOT NULL DEFAULT 0,
    "waiting" INTEGER NOT NULL DEFAULT 0,
    "troubleCount" INTEGER NOT NULL DEFAULT 0,
    "troubles" JSONB NOT NULL DEFAULT '[]',
    "lookedAt" TIMESTAMPTZ(3),
    "dueAt" TIMESTAMPTZ(3),

    CONSTRAINT "WatchedFolder_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "WatchedFile" (
    "watchId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "mark" TEXT NOT NULL,

    CONSTRAINT "WatchedFile_pkey" PRIMARY KEY ("watchId","key")
);

-- CreateIndex
CREATE INDEX "Import_watchId_id_idx" ON "Import"("watchId", "id");

-- CreateIndex
CREATE INDEX "ImportItem_folder_idx" ON "ImportItem"("folder") WHERE (folder IS NOT NULL);

-- AddForeignKey
ALTER TABLE "Import" ADD CONSTRAINT "Import_watchId_fkey" FOREIGN KEY ("watchId") REFERENCES "WatchedFolder"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WatchedFile" ADD CONSTRAINT "WatchedFile_watchId_fkey" FOREIGN KEY ("watchId") REFERENCES "WatchedFolder"("id") ON DELETE CASCADE ON UPDATE CASCADE;
