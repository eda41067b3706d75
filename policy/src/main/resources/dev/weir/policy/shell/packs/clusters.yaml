# Removing clusters, and workloads or data that a controller will not bring back.
valued:
  kubectl|oc|k: >-
    -n -l -o -f -k -s --namespace --selector --output --filename --kustomize --context --kubeconfig
    --cluster --user --server --token --as --field-selector --grace-period --timeout
  helm: -n --namespace --kube-context --kubeconfig
unless: -h --dry-run
rules:
  - reason: deletes cluster resources
    command: [kubectl|oc|k delete, microk8s|k3s|minikube kubectl delete]
    except: '^((-n|--namespace|--context) \S+ |-\S+ )*(po|pods?|jobs?)([ /]|$)'
    match:
      - kubectl delete namespace prod
      - kubectl -n prod delete deploy/web
      - kubectl delete pvc data-0
      - kubectl delete -f manifests/
      - kubectl delete ns a --dry-run=none
    not_match:
      - kubectl delete pod web-1
      - kubectl -n prod delete pod/web-1
      - kubectl delete ns a --dry-run=client
      - kubectl get ns delete
      - kubectl auth can-i delete ns
  - reason: deletes cluster resources
    command: [kubectl|oc|k delete]
    with: [--all -A --all-namespaces]
    match: [kubectl delete pods --all, kubectl delete jobs -A -l a=b]
    not_match: [kubectl delete pods -l app=web]
  - reason: takes a node out of service
    command: [kubectl|k drain, oc adm drain, kubeadm|talosctl reset]
    match: [kubectl drain node-1 --ignore-daemonsets, kubeadm reset -f]
    not_match: [kubectl cordon node-1, kubectl drain node-1 --dry-run=server]
  - reason: uninstalls a release
    command:
      - helm uninstall|delete|del|un
      - helmfile destroy|delete
      - argocd app|appset|cluster|proj delete
      - flux uninstall|delete
      - istioctl uninstall
      - velero ... delete
      - nomad ... stop|purge
    match: [helm uninstall shop -n production, helm -n a delete shop, argocd app delete shop]
    not_match: [helm uninstall shop --dry-run, helm repo remove a, helm plugin uninstall diff, helm list]
  - reason: deletes a cluster
    command: [eksctl|kops|kind|minikube delete, k3d cluster delete, oc delete-project]
    match: [eksctl delete cluster --name prod, kind delete cluster]
    not_match: [kind create cluster, minikube stop]
