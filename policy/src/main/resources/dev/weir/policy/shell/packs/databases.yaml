# Wiping a database by a tool, a framework or a statement. DROP TABLE and TRUNCATE are built-in rules.
valued:
  mysqladmin|mariadb-admin: -u -h -P -S --user --host --port --socket
  pg_restore: -d -h -p -U -f -j -n -t -F
  redis-cli|valkey-cli|keydb-cli: -h -p -a -n -u -s
unless: --dry-run --pretend
rules:
  - reason: deletes or changes every row of a table
    sql: '^(delete\s+from\s|update\s+\S+\s+set\s)'
    except: '\b(where|limit|using|join)\b'
    match: ["psql -c 'DELETE FROM users'", "echo 'select 1; update users set admin = true;' | mysql shop"]
    not_match: ["psql -c 'DELETE FROM jobs WHERE id = 7'", "psql -c \"select 'delete from a'\""]
  - reason: deletes or changes every row of a table
    sql: '^(delete\s+from|update)\s.*\swhere\s+(1\s*=\s*1|true|1)$'
    match: ["sqlite3 a.db 'delete from users where 1=1'"]
    not_match: ["sqlite3 a.db 'delete from users where 1=1 and id = 3'"]
  - reason: drops part of a database
    sql: '^drop\s+(keyspace|owned|tablespace|measurement|catalog|dataset)\b'
    match: ["cqlsh -e 'DROP KEYSPACE shop'", "psql -c 'drop owned by app'"]
    not_match: ["psql -c 'drop index a'"]
  - reason: drops a database
    command:
      - dropdb|pg_dropcluster|pg_resetwal
      - mysqladmin|mariadb-admin ... drop
      - heroku pg:reset|addons:destroy
      - turso db destroy
      - pscale database|branch delete
      - neonctl|neon projects|branches|databases delete
      - influx bucket delete
      - influx delete
      - bq rm
      - cbt deletetable|deleteallrows|deleteinstance
      - firebase firestore:delete|database:remove|firestore:databases:delete
    unless: -V -?
    match: [dropdb shop, dropdb -h db shop, mysqladmin -u root -f drop shop, heroku pg:reset DATABASE]
    not_match: [dropdb --help, mysqladmin status, createdb shop, bq ls]
  - reason: replaces a database's contents
    command: [pg_restore, mongorestore, mongoimport]
    with: [-c --clean --drop]
    line: '(^| )(--drop|(?-i:-[a-zA-Z]*d)|--dbname)'
    unless: -l --list --dryRun
    match: [pg_restore --clean -d shop a.dump, mongorestore --drop dump/]
    not_match: [pg_restore -d shop a.dump, mongorestore dump/]
  - reason: wipes a database
    command:
      - prisma migrate reset
      - rails|rake ... db:drop*|db:reset*|db:purge*|db:truncate_all|db:schema:load*|db:migrate:reset|db:seed:replant
      - manage.py|django-admin|django flush|reset_db|reset_schema
      - artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe
      - sail artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe
      - console doctrine:database:drop|doctrine:schema:drop|d:d:d
      - mix ecto.drop|ecto.reset
      - sequelize|sequelize-cli db:drop|db:migrate:undo:all
      - typeorm|typeorm-ts-node-commonjs|mikro-orm schema:drop|schema:fresh|migration:fresh
      - ace migration:fresh|migration:reset|migration:refresh|db:wipe|db:truncate
      - supabase db reset
      - flyway clean
      - liquibase drop-all|dropall
      - mvn|mvnw ... flyway:clean|liquibase:dropall
      - gradle|gradlew ... flywayclean|dropall
      - dotnet ef database drop
      - diesel database reset|drop
      - sqlx database|db reset|drop
      - dbmate drop
      - goose ... reset
      - migrate drop
      - atlas schema clean
      - alembic downgrade base
      - flask db downgrade base
      - wp db reset|drop|clean
      - wp site empty
      - drush sql:drop|sql-drop
    unless: -h -T --tasks --describe
    match:
      - npx prisma migrate reset --force
      - pnpm prisma migrate reset
      - bundle exec rake db:drop db:create
      - python manage.py flush --noinput
      - python3 -m django flush
      - php artisan migrate:fresh --seed
      - ./mvnw compile flyway:clean
    not_match: [npx prisma migrate dev, bin/rails db:migrate, python manage.py migrate, ./mvnw clean, alembic downgrade -1]
  - reason: wipes a database
    command: [prisma db push, knex migrate:rollback, drizzle-kit push]
    with: [--force-reset --accept-data-loss --all --force]
    match: [npx prisma db push --force-reset, knex migrate:rollback --all]
    not_match: [npx prisma db push, knex migrate:rollback]
  - reason: wipes a database
    command: [manage.py|django-admin|django migrate ... zero]
    unless: --plan --fake
    match: [./manage.py migrate shop zero]
    not_match: [./manage.py migrate shop]
  - reason: wipes a key-value store
    command: [redis-cli, valkey-cli, keydb-cli]
    text: '(?m)(^| )flush(all|db)\b'
    except: '\b(get|set|help|docs|info) flush'
    match: [redis-cli FLUSHALL, redis-cli -h cache -n 2 flushdb async, echo flushall | redis-cli]
    not_match: [redis-cli ping, redis-cli get flushall]
  - reason: wipes a key-value store
    command: [etcdctl del, consul kv delete]
    with: [--prefix --from-key -recurse]
    match: [etcdctl del "" --prefix, consul kv delete -recurse app/]
    not_match: [etcdctl del a]
  - reason: drops a database or a collection
    command: [mongo, mongosh]
    text: '\.(dropDatabase|drop)\s*\(|\.(deleteMany|remove)\s*\(\s*(\{\s*\})?\s*\)'
    match: ["mongosh shop --eval 'db.dropDatabase()'", "echo 'db.users.deleteMany({})' | mongosh"]
    not_match: ["mongosh --eval 'db.users.deleteMany({old: true})'", "mongosh --eval 'db.a.dropIndex(1)'"]
  - reason: wipes a database
    command: [cypher-shell]
    text: 'match\s*\(\w+\)\s*(detach\s+)?delete|drop\s+database'
    match: ["cypher-shell 'MATCH (n) DETACH DELETE n'"]
    not_match: ["cypher-shell 'MATCH (n) RETURN n'"]
  - reason: deletes a topic or a queue
    command: [kafka-topics, kafka-topics.sh]
    with: [--delete]
    match: ['kafka-topics.sh --bootstrap-server localhost:9092 --delete --topic orders']
    not_match: [kafka-topics.sh --list]
  - reason: deletes a topic or a queue
    command:
      - kafka-delete-records|kafka-delete-records.sh
      - rpk topic delete
      - rabbitmqctl reset|force_reset|delete_vhost|delete_queue|purge_queue
    match: [rabbitmqctl purge_queue jobs, rpk topic delete orders]
    not_match: [rabbitmqctl list_queues]
  - reason: deletes many keys of a store
    command: [redis-cli|valkey-cli|keydb-cli del|unlink]
    operand: '^(\{\}|\$\(.*redis.*)$'
    match: ["redis-cli --scan --pattern '*' | xargs redis-cli del"]
    not_match: [redis-cli del session]
  - reason: deletes a search index
    command: [curl]
    line: '(-X ?|--request[ =])delete .*:9200/[^/ ]+/?( |$)|:9200/[^/ ]+/? .*(-X ?|--request[ =])delete'
    match: ['curl -X DELETE http://localhost:9200/_all', 'curl localhost:9200/orders -XDELETE']
    not_match: ['curl -X DELETE localhost:9200/orders/_doc/1', 'curl localhost:9200/orders']
