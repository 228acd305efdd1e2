export interface Parcel {
  grams: number;
  millimetres: [number, number, number];
}

export function billableGrams({ grams, millimetres: [length, width, height] }: Parcel, divisor: number) {
  return Math.max(grams, Math.ceil((length * width * height) / divisor));
}
