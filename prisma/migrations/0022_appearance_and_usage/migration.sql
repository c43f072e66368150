-- CreateTable
CREATE TABLE "Appearance" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "accent" TEXT,
    "homeText" TEXT NOT NULL DEFAULT '',
    "logo" BYTEA,
    "logoFacts" JSONB,
    "version" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Appearance_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "OwnPage" (
    "slug" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "OwnPage_pkey" PRIMARY KEY ("slug")
);

-- CreateTable
CREATE TABLE "UsageCount" (
    "recordId" TEXT NOT NULL,
    "month" TEXT NOT NULL,
    "collectionId" TEXT NOT NULL,
    "views" INTEGER NOT NULL,
    "downloads" INTEGER NOT NULL,

    CONSTRAINT "UsageCount_pkey" PRIMARY KEY ("recordId","month","collectionId")
);

-- CreateTable
CREATE TABLE "RecentUse" (
    "key" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "RecentUse_pkey" PRIMARY KEY ("key")
);

-- CreateIndex
CREATE INDEX "UsageCount_month_idx" ON "UsageCount"("month");
