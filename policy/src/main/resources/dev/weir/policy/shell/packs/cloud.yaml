# Destroying infrastructure, hosted data and published work.
valued:
  aws: --profile --region --output --endpoint-url --query --exclude --include
  gcloud: --project --account --configuration --format --filter --zone --region
  az: -n -g -o --name --resource-group --subscription --output --query
  gh|glab: -R --repo -X --method -H -f -F
  terraform|tofu|terragrunt: -var -var-file -target -out -state -chdir
  pulumi: -s -C --stack --cwd
unless: -h -help --dry-run --dryrun
rules:
  - reason: destroys infrastructure
    command:
      - terraform|tofu|terragrunt destroy
      - terraform|tofu|terragrunt state rm
      - terraform|tofu|terragrunt workspace delete
      - terragrunt run-all|run|stack ... destroy
      - pulumi destroy|down
      - pulumi stack rm
      - cdk|cdktf|aws-cdk|vagrant destroy
      - serverless|sls|sst remove
      - sam|amplify delete
      - azd down
      - eb terminate
      - aws-nuke|cloud-nuke
    unless: --preview-only -dry-run
    match: [terraform destroy -refresh=false, terraform -chdir=infra destroy, npx cdk destroy --all, pulumi -s prod destroy]
    not_match: [terraform plan -destroy, terraform destroy -help, pulumi destroy --preview-only, terraform state list]
  - reason: destroys infrastructure
    command: [terraform|tofu|terragrunt ... apply]
    with: [-destroy --destroy]
    match: [terraform apply -destroy -auto-approve]
    not_match: [terraform apply plan.out, terraform apply -auto-approve]
  - reason: deletes cloud resources
    command: [aws s3 rb, aws * delete-*|terminate-*|purge-*|batch-delete-*|deregister-*|schedule-key-deletion|close-account]
    except: '(^| )help$|--receipt-handle|--generate-cli-skeleton'
    match:
      - aws s3 rb s3://example-bucket --force
      - aws --profile prod rds delete-db-instance --db-instance-identifier a
      - aws ec2 terminate-instances --instance-ids i-1
      - aws ec2 terminate-instances --dry-run --no-dry-run --instance-ids i-1
    not_match:
      - aws ec2 terminate-instances --dry-run --instance-ids i-1
      - aws rds delete-db-instance help
      - aws s3 cp delete-me.txt s3://example-bucket/
      - aws cloudformation wait stack-delete-complete
  - reason: deletes cloud resources
    command:
      - gcloud ... delete|destroy
      - az ... delete|delete-batch|purge
      - doctl ... delete|rm
      - hcloud|linode-cli|scw|oci|ibmcloud|openstack|vultr-cli|civo|exo ... delete|terminate|bulk-delete
      - gsutil|s3cmd|mc|mcli|s5cmd rb
      - azcopy remove|rm
    except: '^(config|help)\b'
    match: [gcloud sql instances delete prod, gcloud projects delete a, az group delete -n prod --yes, 'gsutil rb gs://a']
    not_match: [gcloud compute instances list, az group show -n delete, gcloud projects delete --help]
  - reason: deletes a hosted application or its data
    command:
      - heroku destroy|apps:destroy|apps:delete
      - fly|flyctl destroy
      - fly|flyctl apps|volumes|volume|vol|machine|machines|postgres destroy|delete|remove|rm
      - vercel remove|rm
      - vercel project|projects|domains remove|rm
      - netlify|ntl sites:delete
      - railway delete|down
      - railway volume|environment delete
      - wrangler delete
      - wrangler d1|queues|vectorize delete
      - wrangler r2|kv|pages bucket|namespace|project delete
      - supabase projects|branches delete
      - firebase hosting:disable|hosting:sites:delete|functions:delete
      - vault secrets disable
      - vault kv destroy
      - vault kv metadata delete
    match: [heroku apps:destroy -a shop, fly volumes destroy vol_1, npx wrangler d1 delete shop]
    not_match: [fly deploy, vercel env rm NAME, wrangler deploy]
  - reason: deletes a repository or published work
    command: [gh|glab repo|release|project delete, npm|pnpm unpublish, gem|cargo yank]
    unless: --undo
    match: [gh repo delete acme/app --yes, gh release delete v1, npm unpublish a@1.0.0]
    not_match: [gh repo view, gh pr merge --delete-branch, gh cache delete --all]
  - reason: deletes a repository or published work
    command: [gh|glab api]
    line: '(-X ?|--method[ =])delete( .*)? /?(repos/[^/ ]+/[^/ ]+(/git/refs/\S+|/releases/\d+)?|(orgs|projects)/[^/ ]+)( |$)'
    match: [gh api -X DELETE repos/acme/app, gh api --method DELETE /repos/acme/app/git/refs/heads/main]
    not_match: [gh api repos/acme/app, gh api -X DELETE repos/acme/app/issues/1/labels/bug]
  - reason: empties a bucket or a folder of one
    command: [gsutil rm, gcloud storage rm, s5cmd rm, s3cmd del|rm]
    operand: '/\*+$'
    match: ["gsutil -m rm 'gs://a/**'"]
    not_match: ['gsutil rm gs://a/b.txt']
