import { newAdmin } from './support/cast';
import { download, upload } from './support/files';

test('a file goes up and comes down', async () => {
  const ada = await newAdmin();
  const echo = await ada.createBot();
  const dm = await ada.openDm(echo);
  for (const speaker of [ada, echo]) {
    const id = await upload(speaker, dm, 'Отчёт за март.pdf', 'Revenue');
    expect(String((await download(speaker, dm, id)).bytes)).toBe('Revenue');
  }
});
