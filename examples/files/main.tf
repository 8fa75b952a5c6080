# Writes a settings file for each service into out/, with the local and random providers.
#
#   loam init
#   loam apply
#   loam plan -var 'services={ web = { port = 443 } }'    # one file changes and one goes
#   loam destroy

terraform {
  required_providers {
    local  = { source = "hashicorp/local", version = "~> 2.5" }
    random = { source = "hashicorp/random", version = "~> 3.6" }
  }
}

variable "services" {
  type    = map(object({ port = number, replicas = optional(number, 1) }))
  default = { web = { port = 80, replicas = 2 }, api = { port = 8080 } }
}

resource "random_pet" "cluster" {}

resource "local_file" "settings" {
  for_each = var.services

  filename        = "${path.module}/out/${each.key}.yaml"
  file_permission = "0644"
  content = yamlencode({
    port  = each.value.port
    hosts = [for n in range(each.value.replicas) : "${each.key}-${n}.${random_pet.cluster.id}.test"]
  })
}

output "files" {
  value = [for file in local_file.settings : file.filename]
}
