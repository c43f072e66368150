-- Only their summaries told that these change sets read a listing, or undid such a reading.
UPDATE "ChangeSet" SET details = '{"readsListing": true}'
WHERE details IS NULL AND starts_with(summary, 'Read from ');

UPDATE "ChangeSet" SET details = coalesce(details, '{}') || '{"undoesListing": true}'
WHERE starts_with(summary, 'Undone: Read from ');
