"""The loop that joins the devices, the rules, the ledger and the show."""
