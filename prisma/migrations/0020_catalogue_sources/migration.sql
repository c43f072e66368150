-- AlterEnum
ALTER TYPE "SourceKind" ADD VALUE 'CATALOGUE';
