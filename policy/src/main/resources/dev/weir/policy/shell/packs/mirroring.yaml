# Copies that delete whatever the source lacks.
valued:
  rsync: -e --rsh -f --filter --exclude --include --exclude-from --include-from --files-from -T -B -M
  aws: --exclude --include --profile --region
  gsutil: -x -o -h
unless: --dry-run --dryrun
rules:
  - reason: mirrors with delete
    command: [rsync]
    line: '(^| )--(del|delete|delete-(before|during|delay|after|excluded|missing-args)|remove-source-files)( |$)'
    unless: -n --list-only
    match: [rsync -a --delete empty/ /srv/data/, 'rsync -az a/ web:b/ --delete-after', rsync -a --del a b -h]
    not_match: [rsync -avn --delete a/ b/, rsync -a --delay-updates a/ b/, rsync -a a/ b/]
  - reason: mirrors with delete
    command: [aws s3 sync, s5cmd sync, s3cmd sync, gcloud storage rsync, mc|mcli mirror, azcopy sync, az storage blob sync]
    line: '--(delete|delete-removed|delete-unmatched-destination-objects|remove|delete-destination)(=true| |$)'
    except: '--delete-destination false'
    match: ['aws s3 sync dist s3://site --delete', mc mirror --remove a b/c, azcopy sync a b --delete-destination=true]
    not_match: ['aws s3 sync dist s3://site', 'aws s3 sync dist s3://site --delete --dryrun']
  - reason: mirrors with delete
    command: [gsutil rsync]
    with: [-d]
    unless: -n
    match: ['gsutil -m rsync -rd a gs://b']
    not_match: ['gsutil rsync -r a gs://b', 'gsutil rsync -n -d a gs://b']
  - reason: mirrors with delete, or empties a remote
    command: [rclone sync|bisync|purge|delete|cleanup]
    unless: -n -h -i --interactive
    match: ['rclone sync a remote:b', 'rclone purge remote:b']
    not_match: ['rclone copy a remote:b', 'rclone sync -n a remote:b']
  - reason: mirrors with delete
    command: [lftp]
    text: '\bmirror\b[^;\n]* (--delete|-[a-z]*(?-i:e)[a-z]*)\b'
    match: ['lftp -e "mirror -R --delete a b" ftp.example.com']
    not_match: ['lftp -e "mirror -R a b" ftp.example.com']
  - reason: mirrors with delete
    command: [robocopy]
    operand: '^//?(mir|purge)$'
    match: [robocopy a b /MIR]
    not_match: [robocopy a b /E]
  - reason: deletes backups
    command: [restic forget, borg delete|prune, duplicity remove*]
    unless: -n
    match: [restic -r repo forget --keep-last 1 --prune, borg delete repo]
    not_match: [restic snapshots, borg prune -n --keep-daily 7 repo]
