# Greets you and writes greeting.txt. It needs no download, because terraform_data is built in.
#
#   loam apply -var name=Ada
#   loam destroy

variable "name" {
  type        = string
  default     = "world"
  description = "Whom to greet."
}

resource "terraform_data" "greeting" {
  input            = "Hello, ${var.name}!"
  triggers_replace = var.name

  provisioner "local-exec" {
    command     = "echo \"$GREETING\" >greeting.txt"
    environment = { GREETING = self.input }
  }

  provisioner "local-exec" {
    when    = destroy
    command = "rm -f greeting.txt"
  }
}

output "greeting" {
  value = terraform_data.greeting.output
}
