import { integer, pgTable, text, timestamp } from 'drizzle-orm/pg-core';

export const shipments = pgTable('shipments', {
  id: text().primaryKey(),
  merchantId: text('merchant_id').notNull(),
  status: text().notNull(),
  price: integer().notNull(),
  reference: text(),
  createdAt: timestamp('created_at', { withTimezone: true }).notNull().defaultNow(),
});
