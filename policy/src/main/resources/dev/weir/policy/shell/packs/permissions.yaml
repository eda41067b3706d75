# Changes of mode or owner that break a system or open it to everyone.
valued:
  chmod|chown|chgrp: --reference --from
  setfacl: -m -M -x -X --modify --remove
rules:
  - reason: changes the permissions of a whole system or home folder
    command: [chmod, chown, chgrp, setfacl, chattr]
    with: [-R --recursive]
    operand: |-
      ^(/+|/(bin|boot|dev|etc|home|lib\w*|opt|proc|root|sbin|srv|sys|usr|var|Users|System|Library)
      |/usr/(s?bin|lib\w*|share)|/var/lib|/etc/(ssh|sudoers\.d|pam\.d)|~|\$\{?HOME\}?)/*\.?\*?$
    match: [chmod -R 755 /, sudo chown -R me /usr, chown --recursive a:a /etc/, chmod -R go+r ~, chgrp -R a /*]
    not_match: [chmod -R u+w build, chown -R app:app /srv/app, chmod -R go-rwx ~/.ssh, chmod 755 /opt]
  - reason: opens a whole tree to everyone, or closes it to all
    command: [chmod]
    with: [-R --recursive]
    operand: '^([0-7]?[0-7][0-7][2367]|0{1,4}|([^ ]*,)?[ug]*[ao][ugo]*[+=][rxX]*w[rwxX]*|(a|ugo)(-rwx|=))$'
    match: [chmod -R 777 ., chmod -R a+rwx /srv/www, chmod -R 000 src, chmod o+w -R data]
    not_match: [chmod -R 755 public, chmod -R g+w shared, chmod -R a+rX docs, chmod 777 tmp.sock]
  - reason: changes the permissions of a system's own files
    command: [chmod, chown, chgrp, setfacl]
    operand: '^(/|/\*|/(etc|usr|s?bin|lib|boot|var|root)/?\*?|/etc/(g?shadow|passwd|group|sudoers))$'
    match: [chmod 000 /, chmod 666 /etc/shadow, chown me /etc/sudoers]
    not_match: [chmod 644 /etc/nginx/nginx.conf, chmod +x /usr/local/bin/tool]
  - reason: lets anyone run a program as its owner
    command: [chmod]
    operand: '^(0?[46][0-7]{3}|([^ ]*,)?([ug]*[au][go]*)?[+=][rwx]*s[rwx]*)$'
    match: [chmod u+s /bin/bash, chmod 4755 helper, chmod +s helper]
    not_match: [chmod g+s shared, chmod 2775 shared, chmod u-s helper]
  - reason: opens private keys to everyone
    command: [chmod]
    line: '(^| )([0-7]?[0-7][0-7][2367]|[ao]\+\w*w\w*) .*/\.(ssh|gnupg|aws)(/| |$)'
    match: [chmod 777 ~/.ssh, chmod 666 ~/.ssh/id_rsa]
    not_match: [chmod 600 ~/.ssh/id_rsa, chmod 644 ~/.ssh/known_hosts]
  - reason: changes the system's accounts
    writes: '^/etc/(passwd|g?shadow|group|sudoers(\.d/.+)?)$'
    match: [truncate -s 0 /etc/passwd, echo a | sudo tee -a /etc/sudoers]
    not_match: [grep app /etc/passwd > accounts.txt, cp /etc/passwd /tmp/a.txt]
