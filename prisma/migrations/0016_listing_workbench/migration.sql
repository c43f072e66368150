-- AlterTable
ALTER TABLE "Document" ADD COLUMN     "charset" TEXT;

-- AlterTable
ALTER TABLE "ImportItem" ADD COLUMN     "listingId" TEXT,
ADD COLUMN     "ontology" TEXT,
ADD COLUMN     "recordCount" INTEGER,
ADD COLUMN     "withdrawnCount" INTEGER;

-- AlterTable
ALTER TABLE "OntologyVersion" ADD COLUMN     "automatic" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "deleted" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "lessons" JSONB;
