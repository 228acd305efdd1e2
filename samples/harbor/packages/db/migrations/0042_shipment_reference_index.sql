SET lock_timeout = '3s';
CREATE INDEX CONCURRENTLY shipments_reference ON shipments (merchant_id, reference);
