-- AlterTable
ALTER TABLE "Document" ADD COLUMN     "laidOut" BOOLEAN NOT NULL DEFAULT false;
