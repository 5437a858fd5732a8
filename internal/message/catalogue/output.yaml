is-key:
  en: "{file} is a key, a certificate or another file that gives access to devices; write somewhere else"
  zh: "{file} 是密钥、证书或其他用于访问设备的文件；请写到别处"
nothing-read:
  en: "no device was read, so {file} is left as it was"
  zh: 没有读到任何设备，因此 {file} 保持原样
folder-unchanged:
  en: "{cause}; {folder} is left as it was"
  zh: "{cause}；{folder} 保持原样"
rescued:
  en: "What was read is saved in {file}; verify that file to make the reports."
  zh: 已读取的内容保存在 {file}；核验该文件即可生成报告。
removed:
  en: "Removed what an earlier run wrote: {files}"
  zh: 已删除之前运行写入的文件：{files}
edited:
  en: "{file} is from an earlier run, and stays because it was changed since"
  zh: "{file} 来自之前的运行，因其后被修改过而予以保留"
in-use:
  en: "{file} is from an earlier run, and stays because this run reads it"
  zh: "{file} 来自之前的运行，因本次运行要读取它而予以保留"
