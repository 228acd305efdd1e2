export async function book({ parent, body }) {
  await requireGuardian(parent, body.swimmerId);
  return reservePlace(body.classId, body.swimmerId);
}
