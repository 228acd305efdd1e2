module "labels" {
  source = "../modules/queue"
  name   = "labels-production"
}
