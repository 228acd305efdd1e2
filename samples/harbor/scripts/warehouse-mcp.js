import { serveWarehouse } from '@harbor/db/warehouse';

await serveWarehouse({ readOnly: process.argv.includes('--read-only') });
