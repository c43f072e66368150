-- Only the wording of its rule told that a value is a saved page's own path. A quote in users' text is escaped, and cannot match.
CREATE FUNCTION pg_temp.marked(stored jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT replace(
    stored::text,
    '"rule": "a link of a saved page, whose site is not known"',
    '"rule": "a link of a saved page, whose site is not known", "isLocalLink": true'
  )::jsonb
$$;

-- A replaced reading knows the one that followed it by a digest, which has to follow the change.
WITH readings AS (
  SELECT id, extraction FROM "Source" WHERE kind = 'LISTING'
  UNION ALL
  SELECT id, kept.extraction FROM "ReplacedReading" kept JOIN "Source" ON id = "sourceId" WHERE kind = 'LISTING'
)
UPDATE "ReplacedReading" SET successor = md5(pg_temp.marked(readings.extraction)::text)
FROM readings WHERE "sourceId" = readings.id AND successor = md5(readings.extraction::text);

UPDATE "ReplacedReading" SET extraction = pg_temp.marked(extraction)
WHERE "sourceId" IN (SELECT id FROM "Source" WHERE kind = 'LISTING');

UPDATE "Source" SET extraction = pg_temp.marked(extraction)
WHERE kind = 'LISTING' AND extraction <> pg_temp.marked(extraction);

UPDATE "Record" SET "values" = pg_temp.marked("values")
WHERE id IN (SELECT "recordId" FROM "Source" WHERE kind = 'LISTING') AND "values" <> pg_temp.marked("values");

UPDATE "Change" SET before = pg_temp.marked(before), after = pg_temp.marked(after)
WHERE "recordId" IN (SELECT "recordId" FROM "Source" WHERE kind = 'LISTING')
  AND (before <> pg_temp.marked(before) OR after <> pg_temp.marked(after));

DROP FUNCTION pg_temp.marked;
