-- A roll's buttons carry this, since its number is used again after a restore or an erasure.
ALTER TABLE rolls ADD COLUMN stamp TEXT NOT NULL DEFAULT ''
