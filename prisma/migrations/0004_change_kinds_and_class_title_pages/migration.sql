-- CreateEnum
CREATE TYPE "ChangeKind" AS ENUM ('EDIT', 'FIRST_READING', 'INTAKE', 'MERGE');

-- AlterTable
ALTER TABLE "Class" ADD COLUMN     "titlePage" INTEGER;

-- AlterTable
ALTER TABLE "ChangeSet" ADD COLUMN     "kind" "ChangeKind" NOT NULL DEFAULT 'EDIT',
ADD COLUMN     "skipped" INTEGER NOT NULL DEFAULT 0;

-- Until now only its summary told what kind a change set was.
UPDATE "ChangeSet" SET "kind" = 'FIRST_READING' WHERE "summary" = 'Catalogued';
UPDATE "ChangeSet" SET "kind" = 'MERGE' WHERE "summary" = 'Merged two records';
UPDATE "ChangeSet" SET "kind" = 'INTAKE' WHERE "summary" ~ '^(Read from |Harvested from |Created by hand$)';
