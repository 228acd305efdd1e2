export interface Label {
  trackingNumber: string;
  format: 'zpl' | 'pdf' | 'png';
  bytes: Uint8Array;
}

export interface Adapter {
  buyLabel(shipment: { id: string; grams: number }): Promise<Label>;
  findLabel(shipmentId: string): Promise<Label | undefined>;
  voidLabel(trackingNumber: string): Promise<void>;
}
