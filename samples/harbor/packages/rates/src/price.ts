import { billableGrams, type Parcel } from './weight';

export interface RateCard {
  divisor: number;
  fuelBasisPoints: number;
  bands: { zone: string; upToGrams: number; amount: number }[];
}

export function price(card: RateCard, parcel: Parcel, zone: string) {
  const grams = billableGrams(parcel, card.divisor);
  const band = card.bands.find((band) => band.zone === zone && grams <= band.upToGrams);
  return band && band.amount + Math.round((band.amount * card.fuelBasisPoints) / 10_000);
}
