-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateEnum
CREATE TYPE "DocumentState" AS ENUM ('WAITING', 'CATALOGUED', 'FAILED');

-- CreateEnum
CREATE TYPE "Outcome" AS ENUM ('PENDING', 'CATALOGUED', 'NEEDS_REVIEW', 'DUPLICATE', 'ATTACHED', 'FAILED');

-- CreateEnum
CREATE TYPE "ItemKind" AS ENUM ('FILE', 'PAGE', 'URL');

-- CreateEnum
CREATE TYPE "Role" AS ENUM ('MEMBER', 'CATALOGUER', 'ADMIN');

-- CreateEnum
CREATE TYPE "InvitationKind" AS ENUM ('SETUP', 'JOIN', 'RESET');

-- CreateEnum
CREATE TYPE "RecordState" AS ENUM ('NEEDS_REVIEW', 'ACCEPTED', 'APPROVED', 'WITHDRAWN');

-- CreateEnum
CREATE TYPE "SourceKind" AS ENUM ('FILE', 'LISTING', 'HARVEST');

-- CreateTable
CREATE TABLE "Class" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "named" BOOLEAN NOT NULL DEFAULT false,
    "curated" BOOLEAN NOT NULL DEFAULT false,
    "templateId" TEXT,
    "lastLesson" JSONB,
    "mergedIntoId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Class_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Template" (
    "id" TEXT NOT NULL,
    "classId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "xml" TEXT NOT NULL,
    "learned" BOOLEAN NOT NULL,
    "actor" TEXT NOT NULL,
    "exampleIds" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "score" DOUBLE PRECISION,
    "problems" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Template_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ClassEntry" (
    "documentId" TEXT NOT NULL,
    "signature" JSONB NOT NULL,
    "keys" INTEGER[],

    CONSTRAINT "ClassEntry_pkey" PRIMARY KEY ("documentId")
);

-- CreateTable
CREATE TABLE "ClassKey" (
    "key" INTEGER NOT NULL,
    "documentId" TEXT NOT NULL,

    CONSTRAINT "ClassKey_pkey" PRIMARY KEY ("key","documentId")
);

-- CreateTable
CREATE TABLE "Document" (
    "id" TEXT NOT NULL,
    "sha256" TEXT NOT NULL,
    "size" BIGINT NOT NULL,
    "name" TEXT NOT NULL,
    "state" "DocumentState" NOT NULL DEFAULT 'WAITING',
    "mediaType" TEXT,
    "pageCount" INTEGER,
    "titlePage" INTEGER,
    "titlePageChosen" BOOLEAN NOT NULL DEFAULT false,
    "textPages" INTEGER NOT NULL DEFAULT 0,
    "classId" TEXT,
    "pinned" BOOLEAN NOT NULL DEFAULT false,
    "nearClassIds" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "templateId" TEXT,
    "fitsTemplate" BOOLEAN,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Document_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Import" (
    "id" TEXT NOT NULL,
    "collectionId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "ontology" TEXT,
    "fetchFiles" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Import_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ImportItem" (
    "kind" "ItemKind" NOT NULL DEFAULT 'FILE',
    "recordId" TEXT,
    "id" TEXT NOT NULL,
    "importId" TEXT NOT NULL,
    "documentId" TEXT,
    "path" TEXT NOT NULL,
    "outcome" "Outcome" NOT NULL DEFAULT 'PENDING',
    "failureCode" TEXT,
    "failure" TEXT,

    CONSTRAINT "ImportItem_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Harvest" (
    "id" TEXT NOT NULL,
    "collectionId" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "set" TEXT NOT NULL DEFAULT '',
    "everyHours" INTEGER,
    "since" TEXT,
    "progress" JSONB,
    "received" INTEGER NOT NULL DEFAULT 0,
    "failure" TEXT,
    "startedAt" TIMESTAMPTZ(3),
    "running" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Harvest_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Visit" (
    "agent" TEXT NOT NULL,
    "query" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Visit_pkey" PRIMARY KEY ("agent")
);

-- CreateTable
CREATE TABLE "Identity" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "name" TEXT NOT NULL DEFAULT 'Recto',
    "oaiName" TEXT,
    "adminEmail" TEXT,
    "secret" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Identity_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Collection" (
    "id" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL DEFAULT '',
    "public" BOOLEAN NOT NULL DEFAULT false,
    "threshold" DOUBLE PRECISION NOT NULL,
    "defaults" JSONB NOT NULL DEFAULT '{}',
    "sharesHarvested" BOOLEAN NOT NULL DEFAULT false,
    "deleted" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Collection_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Listing" (
    "id" TEXT NOT NULL,
    "collectionId" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "ontology" TEXT NOT NULL,
    "discarded" JSONB NOT NULL DEFAULT '[]',
    "readAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Listing_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "OntologyVersion" (
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "source" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "OntologyVersion_pkey" PRIMARY KEY ("name","version")
);

-- CreateTable
CREATE TABLE "ChunkDecision" (
    "ontology" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "keep" BOOLEAN NOT NULL,

    CONSTRAINT "ChunkDecision_pkey" PRIMARY KEY ("ontology","hash")
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" "Role" NOT NULL DEFAULT 'MEMBER',
    "disabled" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" TIMESTAMPTZ(3),
    "refreshTokenExpiresAt" TIMESTAMPTZ(3),
    "scope" TEXT,
    "password" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ApiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "kind" "InvitationKind" NOT NULL,
    "role" "Role" NOT NULL,
    "userId" TEXT,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Record" (
    "id" TEXT NOT NULL,
    "collectionId" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 0,
    "state" "RecordState" NOT NULL DEFAULT 'NEEDS_REVIEW',
    "held" BOOLEAN NOT NULL DEFAULT false,
    "values" JSONB NOT NULL DEFAULT '{}',
    "verified" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "confidence" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "doubts" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "restriction" TEXT,
    "filesPublic" BOOLEAN NOT NULL DEFAULT true,
    "mergedIntoId" TEXT,
    "classId" TEXT,
    "words" tsvector,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Record_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Term" (
    "recordId" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "collectionId" TEXT NOT NULL,
    "published" BOOLEAN NOT NULL,

    CONSTRAINT "Term_pkey" PRIMARY KEY ("recordId","field","key")
);

-- CreateTable
CREATE TABLE "DistinctPair" (
    "firstId" TEXT NOT NULL,
    "secondId" TEXT NOT NULL,

    CONSTRAINT "DistinctPair_pkey" PRIMARY KEY ("firstId","secondId")
);

-- CreateTable
CREATE TABLE "Source" (
    "id" TEXT NOT NULL,
    "recordId" TEXT NOT NULL,
    "kind" "SourceKind" NOT NULL,
    "key" TEXT NOT NULL,
    "documentId" TEXT,
    "extraction" JSONB NOT NULL,
    "listingId" TEXT,
    "details" JSONB,

    CONSTRAINT "Source_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ChangeSet" (
    "id" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "userId" TEXT,
    "pendingBatches" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ChangeSet_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Change" (
    "id" TEXT NOT NULL,
    "changeSetId" TEXT NOT NULL,
    "recordId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "before" JSONB NOT NULL,
    "after" JSONB NOT NULL,

    CONSTRAINT "Change_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Publication" (
    "recordId" TEXT NOT NULL,
    "setSpec" TEXT NOT NULL,
    "entry" JSONB,
    "hash" TEXT NOT NULL,
    "datestamp" TIMESTAMPTZ(0) NOT NULL,

    CONSTRAINT "Publication_pkey" PRIMARY KEY ("recordId")
);

-- CreateTable
CREATE TABLE "StaleRecord" (
    "id" BIGSERIAL NOT NULL,
    "recordId" TEXT NOT NULL,

    CONSTRAINT "StaleRecord_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "StaleText" (
    "id" BIGSERIAL NOT NULL,
    "documentId" TEXT NOT NULL,

    CONSTRAINT "StaleText_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SearchIndex" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "stamp" TEXT NOT NULL,
    "complete" BOOLEAN NOT NULL,

    CONSTRAINT "SearchIndex_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Template_classId_version_key" ON "Template"("classId", "version");

-- CreateIndex
CREATE UNIQUE INDEX "Document_sha256_key" ON "Document"("sha256");

-- CreateIndex
CREATE INDEX "Document_classId_id_idx" ON "Document"("classId", "id");

-- CreateIndex
CREATE INDEX "Document_state_idx" ON "Document"("state");

-- CreateIndex
CREATE INDEX "Import_collectionId_idx" ON "Import"("collectionId");

-- CreateIndex
CREATE INDEX "ImportItem_importId_outcome_id_idx" ON "ImportItem"("importId", "outcome", "id");

-- CreateIndex
CREATE INDEX "ImportItem_documentId_idx" ON "ImportItem"("documentId");

-- CreateIndex
CREATE UNIQUE INDEX "Harvest_collectionId_url_set_key" ON "Harvest"("collectionId", "url", "set");

-- CreateIndex
CREATE UNIQUE INDEX "Collection_slug_key" ON "Collection"("slug");

-- CreateIndex
CREATE UNIQUE INDEX "Listing_collectionId_address_key" ON "Listing"("collectionId", "address");

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Account_providerId_accountId_key" ON "Account"("providerId", "accountId");

-- CreateIndex
CREATE INDEX "Verification_identifier_idx" ON "Verification"("identifier");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_hash_key" ON "ApiToken"("hash");

-- CreateIndex
CREATE INDEX "ApiToken_userId_idx" ON "ApiToken"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_hash_key" ON "Invitation"("hash");

-- CreateIndex
CREATE INDEX "Record_collectionId_id_idx" ON "Record"("collectionId", "id");

-- CreateIndex
CREATE INDEX "Record_collectionId_state_id_idx" ON "Record"("collectionId", "state", "id");

-- CreateIndex
CREATE INDEX "Record_state_id_idx" ON "Record"("state", "id");

-- CreateIndex
CREATE INDEX "Record_classId_state_confidence_idx" ON "Record"("classId", "state", "confidence");

-- CreateIndex
CREATE INDEX "Record_mergedIntoId_idx" ON "Record"("mergedIntoId");

-- CreateIndex
CREATE INDEX "Record_words_idx" ON "Record" USING GIN ("words");

-- CreateIndex
CREATE INDEX "Term_field_key_idx" ON "Term"("field", "key");

-- CreateIndex
CREATE INDEX "Source_recordId_idx" ON "Source"("recordId");

-- CreateIndex
CREATE INDEX "Source_documentId_idx" ON "Source"("documentId");

-- CreateIndex
CREATE INDEX "Source_listingId_idx" ON "Source"("listingId");

-- CreateIndex
CREATE UNIQUE INDEX "Source_kind_key_key" ON "Source"("kind", "key");

-- CreateIndex
CREATE INDEX "Change_changeSetId_recordId_idx" ON "Change"("changeSetId", "recordId");

-- CreateIndex
CREATE UNIQUE INDEX "Change_recordId_version_key" ON "Change"("recordId", "version");

-- CreateIndex
CREATE INDEX "Publication_datestamp_recordId_idx" ON "Publication"("datestamp", "recordId");

-- CreateIndex
CREATE INDEX "Publication_setSpec_datestamp_recordId_idx" ON "Publication"("setSpec", "datestamp", "recordId");

-- CreateIndex
CREATE INDEX "StaleRecord_recordId_idx" ON "StaleRecord"("recordId");

-- AddForeignKey
ALTER TABLE "Template" ADD CONSTRAINT "Template_classId_fkey" FOREIGN KEY ("classId") REFERENCES "Class"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ClassEntry" ADD CONSTRAINT "ClassEntry_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Document" ADD CONSTRAINT "Document_classId_fkey" FOREIGN KEY ("classId") REFERENCES "Class"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Import" ADD CONSTRAINT "Import_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ImportItem" ADD CONSTRAINT "ImportItem_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ImportItem" ADD CONSTRAINT "ImportItem_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Harvest" ADD CONSTRAINT "Harvest_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Listing" ADD CONSTRAINT "Listing_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiToken" ADD CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Record" ADD CONSTRAINT "Record_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Term" ADD CONSTRAINT "Term_recordId_fkey" FOREIGN KEY ("recordId") REFERENCES "Record"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_recordId_fkey" FOREIGN KEY ("recordId") REFERENCES "Record"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_listingId_fkey" FOREIGN KEY ("listingId") REFERENCES "Listing"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Change" ADD CONSTRAINT "Change_changeSetId_fkey" FOREIGN KEY ("changeSetId") REFERENCES "ChangeSet"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Change" ADD CONSTRAINT "Change_recordId_fkey" FOREIGN KEY ("recordId") REFERENCES "Record"("id") ON DELETE CASCADE ON UPDATE CASCADE;
