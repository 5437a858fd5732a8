unpacks:
  en: it unpacks to more than the limit of {free} MiB and {times} times its size; if you trust it, unpack it first
  zh: 解压后超过上限（{free} MiB 加自身大小的 {times} 倍）；如确认文件可信，请先解压
empty-objects:
  en: its JSON has more than the limit of one object in {bytes} bytes, so most of them are empty
  zh: JSON 中的对象数超过每 {bytes} 字节一个的上限，其中大多为空对象
