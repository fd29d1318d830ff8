from celery import shared_task

from classroom.people.mail import delivery


@shared_task
def send_mail() -> None:
    delivery.send_due()
