-- AlterTable
ALTER TABLE "Harvest" ADD COLUMN     "fetchFiles" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "format" TEXT NOT NULL DEFAULT 'oai_dc',
ADD COLUMN     "importId" TEXT;

-- CreateTable
CREATE TABLE "OldAddress" (
    "path" TEXT NOT NULL,
    "recordId" TEXT NOT NULL,
    "host" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "OldAddress_pkey" PRIMARY KEY ("path","recordId")
);

-- CreateIndex
CREATE INDEX "OldAddress_recordId_idx" ON "OldAddress"("recordId");
