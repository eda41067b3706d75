# The plain deletes of code that is given to an interpreter. A pattern sees the code without its
# comments; strings are in single quotes, and empty if they hold a space or a bracket.
rules:
  - reason: recursive delete in inline code
    python: '\b(rmtree|remove_tree)\s*\((\s*''(?P<path>[^'']*)''\s*[,)])?'
    deletes: paths
    match:
      - python3 -c "import shutil; shutil.rmtree('/srv/app')"
      - "python - <<'EOF'\nfrom shutil import rmtree\nrmtree(target, ignore_errors=True)\nEOF"
      - uv run python -c '__import__("shutil").rmtree("src")' --help
    not_match:
      - python3 -c "print('shutil.rmtree(x)')"
      - "python3 -c 'import shutil; shutil.copytree(a, b) # not rmtree(a)'"
  - reason: recursive delete in inline code
    python: '\b(walk|rglob|glob|iglob|iterdir|listdir|scandir)\(.*\b(os\.remove|unlink)\(|\b(os\.remove|unlink)\(.*\b(walk|rglob|glob|iglob|iterdir|listdir|scandir)\('
    match: ['python3 -c "from pathlib import Path; [p.unlink() for p in Path().rglob(''*'')]"']
    not_match: ['python3 -c "import os; os.remove(''a.tmp'')"']
  - reason: recursive delete in inline code
    javascript: '\b(rm|rmdir|remove)(Sync)?\s*\((\s*''(?P<path>[^'']*)''\s*,)?([^;{()]|\([^;{}]*?\))*\{[^}]*\brecursive''?\s*:\s*(true|!0|1)'
    deletes: paths
    match:
      - "node -e \"require('fs').rmSync('src', {recursive: true, force: true})\""
      - "deno eval 'await Deno.remove(join(a, b), { recursive: true })'"
    not_match:
      - "node -e \"fs.mkdirSync('a/b', {recursive: true})\""
      - "node -e \"fs.rmSync('a.txt'), fs.mkdirSync('a', {recursive: true})\""
  - reason: recursive delete in inline code
    javascript: '\brimraf(Sync|\.sync)?\s*\(|''rimraf''\)(\.\w+)?\(|\b(removeSync|emptyDir|emptyDirSync)\s*\(|\bfse?\.remove\('
    match: ["node -e \"require('rimraf').sync('src')\"", "node -e \"require('fs-extra').emptyDirSync('a')\""]
    not_match: ["node -p \"require('rimraf/package.json').version\""]
  - reason: recursive delete in inline code
    ruby: '\b(rm_rf|rm_r|rmtree|remove_dir|remove_entry|remove_entry_secure)\b'
    match: ["ruby -rfileutils -e 'FileUtils.rm_rf \"src\"'"]
    not_match: ["ruby -e 'puts \"rm_rf is text\"'"]
  - reason: recursive delete in inline code
    perl: '\b(rmtree|remove_tree)\s*[(''$@]'
    match: ["perl -MFile::Path -e 'rmtree(\"src\")'"]
    not_match: ["perl -pe 's/rmtree/remove/' a.pl"]
