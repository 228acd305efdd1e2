test('a cancelled place goes to the first child waiting', async () => {
  const { booking, waiting } = await makeFullClass();
  await cancel(booking);
  expect(await isBooked(waiting[0])).toBe(true);
});
