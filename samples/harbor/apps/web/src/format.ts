export function formatMoney(amount: number, currency: string) {
  const format = new Intl.NumberFormat(undefined, { style: 'currency', currency });
  return format.format(amount / 10 ** format.resolvedOptions().maximumFractionDigits);
}

export function formatWeight(grams: number) {
  return new Intl.NumberFormat(undefined, { style: 'unit', unit: 'kilogram' }).format(grams / 1000);
}
