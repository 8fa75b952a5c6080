variable "name" {
  type = string
}

resource "null_resource" "leader" {
  triggers = { name = upper(var.name) }
}

resource "null_resource" "follower" {
  count    = 9
  triggers = { leader = null_resource.leader.id }
}

output "leader" {
  value = null_resource.leader.id
}
