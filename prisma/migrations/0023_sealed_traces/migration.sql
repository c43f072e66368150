-- AlterTable
ALTER TABLE "Class" ADD COLUMN     "constantHomes" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "sealed" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "ChangeSet" ADD COLUMN     "sealed" BOOLEAN NOT NULL DEFAULT false;
