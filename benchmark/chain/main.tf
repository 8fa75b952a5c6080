# Each instance reads its counterpart in another resource.

resource "null_resource" "first" {
  for_each = toset([for index in range(500) : "key-${index}"])
  triggers = { key = each.key }
}

resource "null_resource" "second" {
  for_each = null_resource.first
  triggers = { first = null_resource.first[each.key].id }
}
