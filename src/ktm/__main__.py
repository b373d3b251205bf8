from ktm.cli import main

main()
