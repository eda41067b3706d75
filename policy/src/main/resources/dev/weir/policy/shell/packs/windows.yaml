# PowerShell and cmd. In PowerShell's text, rm, del, rd and the other aliases count as Remove-Item.
valued:
  remove-item: -erroraction -ea -filter -include -exclude
rules:
  - reason: recursive delete
    command: [remove-item, ri, rd, rmdir, del, erase]
    line: '(^| )-(r|re|rec|recu|recur|recurs|recurse|rf)(:\$?true|:[^$ ]|:\s|\s|$)'
    unless: -whatif
    deletes: paths
    match:
      - powershell -Command "Remove-Item -Recurse -Force C:\work\shop"
      - pwsh -NoProfile -c "rm -r -fo src"
      - pwsh -c 'if (Test-Path a) { del a -Recurse }'
      - powershell.exe -ExecutionPolicy Bypass -enc cgBtACAALQByACAAYQA=
      - Remove-Item src -Recurse
    not_match:
      - pwsh -c "rm -Force a.txt"
      - pwsh -c "Remove-Item -Recurse src -WhatIf"
      - pwsh -c "Write-Host 'Remove-Item -Recurse src'"
      - pwsh -c "Get-ChildItem -Recurse"
  - reason: recursive delete
    powershell: '\b(get-childitem|gci|ls|dir)\b[^;\n]* -r[ecurs]*\b[^;\n]*\|[^;\n]*\b(remove-item|rm|ri|del)\b|directory\]::delete\([^)]*,\s*(\$true|1)'
    except: '-whatif'
    match: ['pwsh -c "Get-ChildItem . -Recurse | Remove-Item -Force"']
    not_match: ['pwsh -c "Get-ChildItem . -Recurse | Select-String rm-me.txt -WhatIf"', 'pwsh -c "gci -r | measure"']
  - reason: recursive delete
    command: [rd, rmdir, del, erase]
    operand: '^/(/?[a-z]/)*/?s(/[a-z])*$'
    deletes: paths
    match: ['cmd /c "rd /s /q C:\work"', cmd.exe /C del /f /s /q '*.*', 'cmd /c "cd a && rd/s/q b --help -whatif"', 'cmd /c "if exist a rmdir /S a"']
    not_match: [cmd /c del a.txt, cmd /c dir /s, rmdir /srv, 'cmd /c "echo rd /s a"']
  - reason: wipes a disk
    command: [format-volume, clear-disk, remove-partition, initialize-disk, remove-virtualdisk, diskpart]
    unless: -whatif
    match: [pwsh -c "Format-Volume -DriveLetter D", powershell "Get-Disk 1 | Clear-Disk -RemoveData"]
    not_match: [pwsh -c "Get-Disk | Format-Table"]
  - reason: wipes a disk
    command: [format, format.com, cipher]
    operand: '^([a-z]:\\?$|/w)'
    match: ['cmd /c format D: /q']
    not_match: [format src]
  - reason: deletes backups, registry keys or a whole system
    command: [vssadmin|wbadmin delete, reg delete, bcdedit /delete, wmic shadowcopy delete, remove-vm|remove-azresourcegroup]
    unless: -whatif
    match: [vssadmin delete shadows /all, 'cmd /c reg delete HKLM\Software\A /f']
    not_match: [vssadmin list shadows, reg query HKCU]
  - reason: deletes backups, registry keys or a whole system
    command: [wsl]
    with: [--unregister]
    match: [wsl --unregister Ubuntu]
    not_match: [wsl --list]
  - reason: changes the permissions of a whole tree
    command: [icacls, takeown]
    line: '/(grant|reset|setowner|deny|f)\b.* /[tr]( |$)'
    match: ['icacls C:\ /grant Everyone:F /T', 'takeown /f C:\Windows /r']
    not_match: ['icacls a.txt /grant me:R']
