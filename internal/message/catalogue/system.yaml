not-found:
  en: no such file or folder
  zh: 文件或文件夹不存在
permission:
  en: permission denied
  zh: 没有权限
disk-full:
  en: the disk is full
  zh: 磁盘已满
is-folder:
  en: it is a folder
  zh: 这是一个文件夹
