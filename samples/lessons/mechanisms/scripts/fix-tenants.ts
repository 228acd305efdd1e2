for (const tenant of await db.tenants.withoutEmail()) {
  await db.tenants.update(tenant.id, { email: tenant.contact.email });
}
