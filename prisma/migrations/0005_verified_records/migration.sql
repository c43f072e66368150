-- CreateIndex
CREATE INDEX "Document_read_idx" ON "Document"("id", "classId") WHERE ("titlePage" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Record_verified_idx" ON "Record"("updatedAt") WHERE (cardinality(verified) > 0);

-- CreateIndex
CREATE INDEX "Record_unaided_idx" ON "Record"("state") WHERE (cardinality(verified) = 0 AND "mergedIntoId" IS NULL);
