SET lock_timeout = '3s';
ALTER TABLE shipments ADD COLUMN reference text;
