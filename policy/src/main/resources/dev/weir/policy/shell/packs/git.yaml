# Lost work and deleted branches. A force push is a built-in rule.
valued:
  git: >-
    -C -c --git-dir --work-tree --namespace -e --exclude -o --push-option --repo -m --message -b -B
    --source --pathspec-from-file
unless: -h --dry-run
rules:
  - reason: discards uncommitted work
    command: [git reset]
    with: [--hard]
    match: [git reset --hard, git -C app reset HEAD~3 --hard, git reset -q --har origin/main]
    not_match: [git reset HEAD~1, git reset --soft HEAD~1, git reset -- --hard, git reset --hard --help]
  - reason: discards uncommitted work
    command: [git checkout]
    line: '(^| )(-- \S|(\.|\./|\*|:/)( |$))'
    unless: --ours --theirs -p --patch
    match: [git checkout -- ., git checkout ., git checkout HEAD -- src/app.py]
    not_match: [git checkout main, git checkout -b topic, git checkout --theirs -- a.txt, git checkout -]
  - reason: discards uncommitted work
    command: [git checkout]
    operand: '^\./|/$|\.(py|[jt]sx?|java|kt|go|rs|rb|php|c|h|cpp|cs|sh|sql|css|html|md|txt|json|ya?ml|toml|xml|lock)$'
    unless: --ours --theirs -p --patch -b -B -t --track --orphan --detach
    match: [git checkout src/app.py, git checkout HEAD~2 docs/]
    not_match: [git checkout release/1.x, git checkout -b upgrade/next.js]
  - reason: discards uncommitted work
    command: [git checkout|switch|checkout-index, git submodule deinit, git worktree remove]
    with: [-f --force --discard-changes]
    match: [git checkout -f main, git switch --discard-changes main, git worktree remove -f ../topic]
    not_match: [git switch -c fix, git checkout -b fix-f, git worktree remove ../topic]
  - reason: discards uncommitted work
    command: [git restore]
    unless: -S --staged -p --patch
    match: [git restore ., git restore --source HEAD~2 app.py]
    not_match: [git restore --staged app.py, git restore -S .]
  - reason: discards uncommitted work
    command: [git restore]
    with: [-W --worktree]
    unless: -p --patch
    match: [git restore -SW ., git restore --staged --worktree app.py]
    not_match: [git restore --staged .]
  - reason: discards uncommitted work
    command: [git rm]
    with: [-f --force]
    unless: --cached -n
    match: [git rm -rf src]
    not_match: [git rm old.txt, git rm -rf --cached node_modules]
  - reason: discards uncommitted work
    command: [git read-tree]
    with: [--reset, -u]
    unless: -n
    match: [git read-tree --reset -u HEAD]
    not_match: [git read-tree -m -u HEAD]
  - reason: deletes untracked files
    command: [git clean, hg purge|clean]
    unless: -n -i --interactive -p --print
    deletes: paths
    match: [git clean -fdx, git clean --force, git clean -f -e -n, hg purge]
    not_match: [git clean -n, git clean -fdxn, git clean -fd --dry-run]
  - reason: deletes stashed work
    command: [git stash drop|clear]
    match: [git stash clear, 'git stash drop stash@{1}']
    not_match: [git stash pop, git stash push -m drop, git stash list]
  - reason: deletes a branch that may not be merged
    command: [git branch]
    with: [-D]
    match: [git branch -D topic, git branch | xargs git branch -D]
    not_match: [git branch -d topic, git branch -M main, git branch -a]
  - reason: deletes a branch that may not be merged
    command: [git branch]
    with: [-d --delete, -f --force]
    match: [git branch -df topic, git branch --delete --force topic]
    not_match: [git branch --delete topic]
  - reason: deletes a branch that may not be merged
    command: [git update-ref]
    with: [-d]
    match: [git update-ref -d refs/heads/topic]
    not_match: [git update-ref refs/heads/topic HEAD]
  - reason: deletes a remote branch or tag
    command: [git push]
    with: [-d --delete --prune]
    unless: -n
    match: [git push origin --delete main, git push -d origin v1.0, git push --prune origin]
    not_match: [git push -n --delete origin main, git push -u origin delete-button]
  - reason: deletes a remote branch or tag
    command: [git push]
    operand: '^:.'
    unless: -n
    match: ['git push origin :main', 'git push origin :refs/tags/v1']
    not_match: ['git push origin HEAD:main', 'git push origin :']
  - reason: removes the means to recover lost commits
    command: [git reflog expire|delete|drop, git prune]
    unless: -n
    match: [git reflog expire --expire=now --all, git prune]
    not_match: [git reflog, git reflog show main, git remote prune origin, git prune -n]
  - reason: removes the means to recover lost commits
    command: [git gc]
    line: '--prune=(now|all)'
    match: [git gc --aggressive --prune=now]
    not_match: [git gc, git gc --prune=2.weeks.ago]
  - reason: rewrites a repository's history
    command: [git filter-branch|filter-repo, git-filter-repo, bfg]
    unless: --analyze
    match: [git filter-branch --tree-filter true HEAD, git filter-repo --path a --invert-paths]
    not_match: [git filter-repo --analyze, git rebase main]
  - reason: discards uncommitted work
    command: [svn revert, hg revert, hg update|up|checkout]
    with: [-R --recursive --all -C --clean]
    match: [svn revert -R ., hg update -C]
    not_match: [hg update default]
