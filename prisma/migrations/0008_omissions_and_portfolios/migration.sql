-- AlterTable
ALTER TABLE "Document" ADD COLUMN     "portfolio" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "Omission" (
    "id" TEXT NOT NULL,
    "importId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "awaited" BOOLEAN NOT NULL DEFAULT false,
    "code" TEXT NOT NULL,
    "reason" TEXT NOT NULL,

    CONSTRAINT "Omission_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Omission_importId_awaited_id_idx" ON "Omission"("importId", "awaited", "id");

-- AddForeignKey
ALTER TABLE "Omission" ADD CONSTRAINT "Omission_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;
