-- AlterTable
ALTER TABLE "OntologyVersion" ADD COLUMN     "sealed" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Invitation" ADD COLUMN     "label" TEXT;

-- AlterTable
ALTER TABLE "Change" ADD COLUMN     "sealed" BOOLEAN;
