from prop.cli import main

main()
