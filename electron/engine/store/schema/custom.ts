export const customSchema = `
-- What a custom extraction rule made of a document. A row with a null value says that it found nothing.
CREATE TABLE custom_values (
  document_id INTEGER NOT NULL,
  rule INTEGER NOT NULL,      -- a hash of what the rule does, so that renaming it reads no page again
  value,
  PRIMARY KEY (document_id, rule)
) WITHOUT ROWID;

CREATE TRIGGER custom_document_deleted AFTER DELETE ON documents BEGIN
  DELETE FROM custom_values WHERE document_id = old.id;
END;
`;
