-- So that a list need not read each file. There was one system when earlier rows were written.
ALTER TABLE scenarios ADD COLUMN system TEXT NOT NULL DEFAULT 'tomorrows-war'
