# Raw writes to disks, partition tables and volumes. Making a file system is a built-in rule.
valued:
  shred: -n -s --iterations --size
  wipefs: -t --types -O --output
  parted: -a --align
  fdisk|sfdisk: -o -t -b
rules:
  - reason: overwrites a disk
    writes: '^/dev/([hsv]d|xvd|nvme|mmcblk|r?disk|md\d|md/|dm-|mapper/|loop\d|nbd|mtd|zd\d|ada?\d|da\d|root$|k?mem$|vg|\$)|^\$\{?(\w+_)?(disk|dev|device|drive)\}?$'
    match:
      - dd if=/dev/zero of=/dev/sda bs=4M
      - cat image.iso > /dev/disk/by-id/usb-stick
      - xzcat a.img.xz | sudo tee /dev/mmcblk0
      - dd if=a.img of="$TARGET_DISK"
      - ddrescue -f a.img /dev/sdb
      - cd /dev && cp a.img nvme0n1
    not_match:
      - dd if=/dev/sda of=backup.img
      - dd if=/dev/zero of=/dev/null count=1
      - make > /dev/null 2> /dev/stderr
      - echo a > /dev/shm/a
  - reason: overwrites files beyond recovery
    command: [shred, gshred, wipe, scrub, nwipe]
    operand: '.'
    match: [shred -u notes.txt, shred -n 3 -z a.db]
    not_match: [shred --help, shred --version]
  - reason: wipes a disk
    command: [wipefs]
    with: [-a --all -o --offset]
    unless: -n --no-act
    match: [wipefs -a /dev/sdb, wipefs --all --force /dev/sdb1]
    not_match: [wipefs /dev/sdb, wipefs -an /dev/sdb]
  - reason: wipes a disk
    command:
      - blkdiscard
      - nvme format|sanitize|delete-ns|write-zeroes
      - cryptsetup luksformat|erase|lukserase|lukskillslot|reencrypt
      - diskutil erase*|zerodisk|randomdisk|secureerase|partitiondisk|reformat
      - diskutil apfs delete*|erase*
      - gpart destroy|delete
    unless: -h -V
    match: [blkdiscard /dev/nvme0n1, cryptsetup -y luksFormat /dev/sdb, diskutil eraseDisk APFS A disk2]
    not_match: [nvme list, cryptsetup open /dev/sdb vault, diskutil list]
  - reason: wipes a disk
    command: [mkswap]
    operand: '^/dev/'
    match: [mkswap /dev/sdb2]
    not_match: [mkswap /swapfile]
  - reason: wipes a disk
    command: [hdparm, badblocks, mdadm]
    line: '--security-erase|--trim-sector|--write-sector|--zero-superblock|--create|(^| )-[sv]*w[sv]*( |$)'
    except: '(?-i:-W)'
    match: [hdparm --security-erase p /dev/sdb, badblocks -wsv /dev/sdb, mdadm --zero-superblock /dev/sdb]
    not_match: [hdparm -I /dev/sda, badblocks -sv /dev/sdb, mdadm --detail /dev/md0]
  - reason: changes a partition table
    command: [parted]
    operand: '^(mklabel|mktable|mkpart|rm|resizepart)\b'
    match: [parted -s /dev/sdb mklabel gpt, parted /dev/sdb rm 1]
    not_match: [parted -l, parted /dev/sdb print]
  - reason: changes a partition table
    command: [sgdisk]
    with: [-Z -z -o -d -n -R --zap --zap-all --clear --delete --new --replicate]
    unless: -P --pretend
    match: [sgdisk --zap-all /dev/sdb, sgdisk -d 1 /dev/sdb]
    not_match: [sgdisk -p /dev/sdb]
  - reason: changes a partition table
    command: [fdisk, sfdisk, gdisk, cfdisk]
    operand: '^/dev/'
    unless: -l --list -x -d --dump -J --json -s --show-size -F --list-free -V --verify -n --no-act
    match: [sfdisk /dev/sdb < layout, sfdisk --delete /dev/sdb, fdisk /dev/sda]
    not_match: [fdisk -l /dev/sda, sfdisk -d /dev/sda]
  - reason: destroys a volume
    command:
      - lvremove|vgremove|pvremove|lvreduce|pvcreate
      - lvm lvremove|vgremove|pvremove
      - zfs destroy|rollback
      - zpool destroy|labelclear
      - btrfs subvolume|subvol|sub delete|del
    unless: -h -t --test -n
    match: [lvremove -f vg0/data, zfs destroy -r tank/home, btrfs subvolume delete /mnt/a]
    not_match: [lvs, zfs list, zfs destroy -nv tank/home]
