-- AlterTable
ALTER TABLE "Document" ADD COLUMN     "layoutVersion" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "readerVersion" INTEGER DEFAULT 0,
ADD COLUMN     "signatureVersion" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Collection" ADD COLUMN     "requiredFields" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "Record" ADD COLUMN     "codedDoubts" JSONB NOT NULL DEFAULT '[]';

-- CreateTable
CREATE TABLE "Rereading" (
    "id" TEXT NOT NULL,
    "collectionId" TEXT,
    "total" INTEGER NOT NULL,
    "read" INTEGER NOT NULL DEFAULT 0,
    "after" TEXT NOT NULL DEFAULT '',
    "stopped" BOOLEAN NOT NULL DEFAULT false,
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Rereading_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RereadingFailure" (
    "rereadingId" TEXT NOT NULL,
    "documentId" TEXT NOT NULL,
    "failureCode" TEXT NOT NULL,
    "failure" TEXT NOT NULL,

    CONSTRAINT "RereadingFailure_pkey" PRIMARY KEY ("rereadingId","documentId")
);

-- CreateTable
CREATE TABLE "ReplacedReading" (
    "changeSetId" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "extraction" JSONB NOT NULL,
    "layoutVersion" INTEGER NOT NULL,
    "readerVersion" INTEGER,
    "successor" TEXT NOT NULL,

    CONSTRAINT "ReplacedReading_pkey" PRIMARY KEY ("changeSetId","sourceId")
);

-- CreateIndex
CREATE INDEX "RereadingFailure_documentId_idx" ON "RereadingFailure"("documentId");

-- CreateIndex
CREATE INDEX "ReplacedReading_sourceId_idx" ON "ReplacedReading"("sourceId");

-- AddForeignKey
ALTER TABLE "Rereading" ADD CONSTRAINT "Rereading_id_fkey" FOREIGN KEY ("id") REFERENCES "ChangeSet"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RereadingFailure" ADD CONSTRAINT "RereadingFailure_rereadingId_fkey" FOREIGN KEY ("rereadingId") REFERENCES "Rereading"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RereadingFailure" ADD CONSTRAINT "RereadingFailure_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReplacedReading" ADD CONSTRAINT "ReplacedReading_changeSetId_fkey" FOREIGN KEY ("changeSetId") REFERENCES "ChangeSet"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReplacedReading" ADD CONSTRAINT "ReplacedReading_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source"("id") ON DELETE CASCADE ON UPDATE CASCADE;
