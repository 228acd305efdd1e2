CREATE TABLE bookings (
  id uuid PRIMARY KEY,
  centre_id uuid NOT NULL,
  class_id uuid NOT NULL,
  swimmer_id uuid NOT NULL,
  cancelled_at timestamptz
);
