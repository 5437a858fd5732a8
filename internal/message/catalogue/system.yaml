not-found:
  en: no such file or folder
  zh: 文件或文件夹不存在
permission:
  en: permission denied
  zh: 没有权限
in-use:
  en: another program, such as Excel, has it open; close it there and try again
  zh: 文件已被其他程序（如 Excel）打开，请先关闭再重试
disk-full:
  en: the disk is full
  zh: 磁盘已满
is-folder:
  en: it is a folder
  zh: 这是一个文件夹
