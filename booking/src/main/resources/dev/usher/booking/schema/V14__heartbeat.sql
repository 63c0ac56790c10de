-- One row that every booking service writes again and again, to learn that the primary commits and
-- how far each replica has followed it.
CREATE TABLE heartbeat (
  single boolean PRIMARY KEY DEFAULT true CHECK (single),
  origin uuid    NOT NULL DEFAULT gen_random_uuid(),
  beats  bigint  NOT NULL DEFAULT 0
);
